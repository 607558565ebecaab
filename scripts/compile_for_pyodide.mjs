/** Compiles Python and the templates in Pyodide itself, which more than halves a start. For browser_edition.py. */

import { loadPyodide } from "pyodide";

// Node would otherwise print Pyodide's whole source with any fault.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const python = await loadPyodide();
for (const [inside, root] of [
  ["/work", process.argv[2]],
  ["/app", `${process.argv[2]}/app`],
]) {
  python.FS.mkdir(inside);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, inside);
}
python.registerJsModule("bunco_browser", { root: "" });
python.runPython(`
import importlib.util, marshal, sys, zipfile
from pathlib import Path

# Tools for programmers, and protocols that a browser cannot speak. They would only lengthen the first download.
UNUSED = {"_pyrepl", "doctest", "pdb", "pydoc", "unittest", "ftplib", "imaplib", "mailbox", "poplib", "smtplib", "xmlrpc"}

def compiled(source, name):
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))

(library,) = Path("/lib").glob("python*.zip")
with zipfile.ZipFile(library) as sources, zipfile.ZipFile("/work/python_stdlib.zip", "w") as out:
    for name in sources.namelist():
        if name.removesuffix(".py").split("/")[0] in UNUSED:
            continue
        data = sources.read(name)
        is_python = name.endswith(".py")
        out.writestr(zipfile.ZipInfo(name + "c" * is_python), compiled(data, name) if is_python else data)
Path("/work/PYTHON.txt").write_text(f"Python {sys.version}\\n{copyright}\\nIts license: https://docs.python.org/3/license.html")

sys.path.insert(0, "/app")
sys.dont_write_bytecode = True
from bunco.web.http import assets, render
(assets.WEB / "compiled").mkdir()
render.keep_compiled_in(assets.WEB / "compiled")
render.compile_ahead()

for path in list(Path("/app").rglob("*.py")):
    source = path.read_bytes()
    # Scripts are run from their source, and anyio reads its own.
    is_read = path.parts[2] == "bunco" and b'__name__ == "__main__"' in source
    if not (is_read or (path.parts[2], path.name) == ("anyio", "__init__.py")):
        path.with_suffix(".pyc").write_bytes(compiled(source, str(path)))
        path.unlink()
`);
