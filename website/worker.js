/** The site's Web Worker: Pyodide, started from files that the page hands over. See python.js. */

// No request is ever made for it. The libraries only need an address under which to name files.
const HOME = "handed:/";
const PACKED = ".gzipped"; // not .gz, which some hosts unpack on the way

/** @type {Record<string, ArrayBuffer>} */
const files = {};

self.onmessage = async ({ data: handed, ports: [port] }) => {
  self.onmessage = null;
  /** @type {(kind: string, text?: unknown) => void} */
  const send = (kind, text) => port.postMessage([kind, String(text ?? "")]);
  try {
    await requireNoNetwork();
    Object.assign(files, handed);
    const { pyodide, answer } = await startPython();
    port.onmessage = async ({ data: [kind, content] }) => {
      try {
        if (kind === "compiler") send("ready", await startCompiler(pyodide, content));
        else send("last", answer(...content, send));
      } catch (error) {
        send("crashed", error);
      }
    };
    send("ready");
  } catch (error) {
    send("crashed", error);
  }
};

/** A browser that has not passed the sandbox's policy on to this worker gets no Python. */
async function requireNoNetwork() {
  if (await fetch("data:,").catch(() => null)) throw new Error("the worker is not confined");
}

/** Answer a library's request from the files that were handed over. @param {unknown} address */
async function fetchHanded(address) {
  const name = String(address).slice(HOME.length);
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  const options = { headers: { "Content-Type": type } };
  if (Object.hasOwn(files, name)) return new Response(files[name], options);
  if (!Object.hasOwn(files, name + PACKED)) throw new TypeError("there is no network");
  const packed = new Response(files[name + PACKED]).body;
  return new Response(packed?.pipeThrough(new DecompressionStream("gzip")), options);
}

/** @param {string} name */
async function importHanded(name) {
  const text = await (await fetchHanded(HOME + name)).text();
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

async function startPython() {
  self.fetch = fetchHanded;
  const { loadPyodide } = await importHanded("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: (await importHanded("pyodide.asm.mjs")).default,
    jsglobals: Object.create(null), // Python's `js` module is empty
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(files["packages.zip"], "zip", { extractDir });
  const worker = pyodide.pyimport("tromino.web.worker");
  worker.prepare();
  return { pyodide, answer: worker.answer };
}

/** Give Python the module `browser_tools`. @param {any} pyodide @param {typeof files} handed */
async function startCompiler(pyodide, handed) {
  Object.assign(files, handed);
  /** @type {Record<string, (...values: unknown[]) => unknown>} */
  const tools = await (await importHanded("compiler.js")).startTools();
  const plain = (/** @type {any} */ value) =>
    value?.toJs?.({ dict_converter: Object.fromEntries }) ?? value;
  const forPython = Object.entries(tools).map(([name, tool]) => [
    name,
    (/** @type {unknown[]} */ ...values) => tool(...values.map(plain)),
  ]);
  pyodide.registerJsModule("browser_tools", Object.fromEntries(forPython));
}
