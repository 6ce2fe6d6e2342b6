from wine_gui.cli import main

raise SystemExit(main())
