# The PyInstaller recipe for Linux, Windows and macOS. build_app.py runs it.
import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
sys.path[:0] = [str(HERE), str(ROOT)]

from notices import gather_notices

from wine_gui.desktop.common import APP_ID, LESSON_SUFFIX, NAME

# Qt's plugins, by folder, that a widgets app has a use for.
PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)"
    r"|imageformats/(lib)?q(svg|gif|ico|jpeg)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-(decoration-client|shell-integration)/"
    r"|iconengines/|styles/"
)
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Test", "UiTools", "DBus")),
    *(f"PIL.{name}" for name in ("_avif", "_webp", "_imagingcms", "_imagingft", "_imagingtk")),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "tkinter", "readline", "ssl", "_ssl", "_hashlib"),
    # Optional imports that would be swept in if the tests' libraries are installed.
    *("scipy", "sklearn", "matplotlib", "pandas", "pytest", "hypothesis", "mypy", "setuptools"),
    *("rich", "pygments", "openpyxl"),
]


def wanted(entry):
    place = Path(entry[0]).as_posix()
    if not place.startswith("PySide6/"):
        return True
    _, is_plugin, plugin = place.partition("/plugins/")
    return bool(PLUGINS.match(plugin)) if is_plugin else "/translations/" not in place


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    datas=copy_metadata("wine-gui")
    + collect_data_files("chardet")
    + [
        (str(folder), f"wine_gui/_resources/{folder.name}")
        for folder in HERE.parent.iterdir()
        if folder.is_dir() and folder.name not in ("launchers", "packaging")
    ],
    # The views and the export formats are imported by name.
    # chardet's compiled modules hide their imports.
    hiddenimports=[
        module
        for package in ("wine_gui.views", "wine_gui.export", "chardet")
        for module in collect_submodules(package)
    ],
    excludes=UNUSED_MODULES,
    # python-pptx finds its templates by paths through its own folders, so these must exist.
    module_collection_mode={"pptx": "pyz+py"},
)
binaries = list(filter(wanted, analysis.binaries))
datas = list(filter(wanted, analysis.datas))
if sys.platform == "linux":
    # The plugins that were dropped had brought in libraries of their own: GTK, Quick and more.
    libraries = {
        Path(place).name
        for place, _, kind in binaries
        if kind == "BINARY" and "/plugins/" not in place and "libpython" not in place
    }
    roots = [source for place, source, _ in binaries if Path(place).name not in libraries]
    unused = libraries - {Path(name).name for root in roots for name, _ in get_imports(root)}
    binaries = [entry for entry in binaries if Path(entry[0]).name not in unused]
    datas = [entry for entry in datas if Path(entry[0]).name not in unused]

notices = Path(workpath, "licences")
gather_notices(notices, [entry[1] for entry in [*analysis.pure, *binaries]])
datas += Tree(str(notices), prefix="licences")

icons = ROOT / "resources" / "icons"
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=APP_ID,
    console=False,
    icon=str(icons / "app.ico") if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, datas, name=NAME)
if sys.platform == "darwin":
    lessons = {
        "CFBundleTypeName": f"{NAME} lesson",
        "CFBundleTypeExtensions": [LESSON_SUFFIX],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(icons / "app.icns"),
        bundle_identifier=APP_ID,
        version=metadata.version("wine-gui"),
        info_plist={"CFBundleDocumentTypes": [lessons]},
    )
