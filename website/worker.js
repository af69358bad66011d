/** The site's Web Worker: Pyodide, started from files that the page hands over. See python.js. */

// No request is ever made for it. Pyodide only needs an address under which to name its files.
const HOME = "handed:/";

self.onmessage = async ({ data: files, ports: [port] }) => {
  self.onmessage = null;
  /** @param {string} kind @returns {(text: unknown) => void} */
  const send = (kind) => (text) => port.postMessage([kind, String(text)]);
  try {
    await requireNoNetwork();
    const answer = await startPython(files);
    port.onmessage = ({ data }) => {
      try {
        send("last")(answer(...data, send("early")));
      } catch (error) {
        send("crashed")(error);
      }
    };
    send("ready")("");
  } catch (error) {
    send("crashed")(error);
  }
};

/** A browser that has not passed the sandbox's policy on to this worker gets no Python. */
async function requireNoNetwork() {
  if (await fetch("data:,").catch(() => null)) throw new Error("the worker is not confined");
}

/** @param {Record<string, ArrayBuffer>} files */
async function startPython(files) {
  self.fetch = async (address) => {
    const name = String(address).slice(HOME.length);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    if (!Object.hasOwn(files, name)) throw new TypeError("there is no network");
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  const load = async (/** @type {string} */ name) =>
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    jsglobals: Object.create(null), // Python's `js` module is empty
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(files["packages.zip"], "zip", { extractDir });
  const worker = pyodide.pyimport("tromino.web.worker");
  worker.prepare();
  return worker.answer;
}
