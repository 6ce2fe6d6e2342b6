"""Where the self-contained app starts."""

from wine_gui.cli import main

raise SystemExit(main())
