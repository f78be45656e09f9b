/** Runs Python apart from the page, so that the page never waits. It imports no other module. */

const HOME = "https://runtime.invalid/";
const LIBRARY = "/library";
const EMPTY_ZIP = `data:;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
const START = `
import gc, json, time
gc.disable()  # Nothing that is loaded is garbage.
`;
const IMPORTS = ["abdsl.packs.assemble", "abdsl.engine.game", "abdsl.table.requests"];
const HOST = `
with open("${LIBRARY}/game.json") as file:
    host = abdsl.table.requests.Host(json.load(file), time.time)
gc.freeze()
gc.enable()
host.answer
`;
const STEPS = IMPORTS.length + 2;

/** @param {string} packed gzip, in base 64 */
async function unpacked(packed) {
  const { body } = await fetch(`data:;base64,${packed}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

/** A page that is opened from disk has no origin, so only a `data:` address can be imported. */
async function imported(/** @type {string} */ packed) {
  const source = await (await unpacked(packed)).text();
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

/** @typedef {{mkdirTree(path: string): void, writeFile(path: string, data: Uint8Array): void}} FileSystem */

/** @param {FileSystem} disk @param {string} packed the text of files, by path */
async function install(disk, packed) {
  for (const [name, text] of Object.entries(await (await unpacked(packed)).json())) {
    const path = `${LIBRARY}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, new TextEncoder().encode(text));
  }
}

/** @param {Record<string, string>} files @returns {Promise<(request: string) => string>} */
async function started(files) {
  const [loader, core] = await Promise.all(
    [files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(imported),
  );
  // Pyodide asks for its files by address. It gets them from here, and never from a network.
  const fetchData = fetch;
  globalThis.fetch = async (address) => {
    const name = String(address).replace(HOME, "");
    if (!(name in files)) return fetchData(address);
    const type = name.endsWith(".wasm") ? "application/wasm" : "";
    return new Response((await unpacked(files[name])).body, { headers: { "Content-Type": type } });
  };
  const python = await loader.loadPyodide({
    indexURL: HOME,
    createPyodideModule: core.default,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {FileSystem} */ disk) =>
      Promise.all([files["python_stdlib.zip"], files.library].map((each) => install(disk, each))),
  });
  python.runPython(START);
  for (const [done, name] of IMPORTS.entries()) {
    postMessage({ progress: (done + 1) / STEPS });
    python.runPython(`import ${name}`);
  }
  postMessage({ progress: (STEPS - 1) / STEPS });
  return python.runPython(HOST);
}

/** @type {(request: string) => string} */
let answer;

globalThis.onmessage = async ({ data }) => {
  try {
    if (data.files) answer = await started(data.files);
    postMessage({ answer: data.files ? "{}" : answer(data.request) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
