// Loads Python and runs the cells that a page sends, off the page's own thread.
const here = new URL("python/", import.meta.url);
const NUMPY = "numpy.zip";
// What NumPy and this package take from the standard library, which is slow to compile.
const NEEDED = "ast, ctypes, dataclasses, fractions, inspect, json, pickle, platform, secrets, traceback, typing, zipfile";
const fromNetwork = self.fetch.bind(self);

async function get(url, options) {
  const response = await fromNetwork(url, options);
  if (!response.ok) throw new Error(`status ${response.status} for ${url.pathname}`);
  return response;
}

// These change with the site, so a copy that the browser holds may be out of date.
const getCurrent = async (url) => (await get(url, { cache: "no-cache" })).arrayBuffer();

// Gives a function that downloads some of the files, and reports progress on them all.
function downloader(folder, sizes) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let loaded = 0;
  const one = async (name) => {
    const reader = (await get(new URL(name, folder))).body.getReader();
    const parts = [];
    for (let part; !(part = await reader.read()).done; ) {
      parts.push(part.value);
      postMessage({ kind: "progress", share: (loaded += part.value.length) / total });
    }
    const bytes = await new Blob(parts).arrayBuffer();
    if (bytes.byteLength !== sizes[name]) throw new Error(`${name} arrived damaged`);
    return [name, bytes];
  };
  return async (names) => Object.fromEntries(await Promise.all(names.map(one)));
}

async function start() {
  const { name, sizes } = await (await get(new URL("runtime.json", here), { cache: "no-cache" })).json();
  const folder = new URL(`${name}/`, here);
  const download = downloader(folder, sizes);
  const [files, ours, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(Object.keys(sizes).filter((file) => file !== NUMPY)),
    getCurrent(new URL("glossary_demos.zip", here)),
    import(new URL("pyodide.js", folder)),
    import(new URL("pyodide.asm.js", folder)),
  ]);
  const numpy = download([NUMPY]); // it arrives while Python starts
  numpy.catch(() => {}); // and a failure is reported where it is awaited
  // Pyodide would wait for ever on WebAssembly that it cannot fetch or compile, and it shows no progress.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("this browser is too old for it");
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[`${url}`.slice(folder.href.length)], { headers });
  const env = { PYTHONHASHSEED: "0" };
  const python = await loadPyodide({ indexURL: folder.href, createPyodideModule, env });
  self.fetch = fromNetwork;
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.runPython(`import ${NEEDED}`);
  for (const archive of [ours, (await numpy)[NUMPY]]) python.unpackArchive(archive, "zip", { extractDir });
  const { Interpreter } = python.pyimport("glossary_demos._execution.in_browser.cells");
  const interpreter = Interpreter((event) => postMessage(JSON.parse(event)));
  return (...values) => interpreter.run(...values.map((value) => python.toPy(value)));
}

async function projectFiles(urls) {
  const one = async ([path, url]) => [path, new Uint8Array(await getCurrent(new URL(url)))];
  return Object.fromEntries(await Promise.all(Object.entries(urls).map(one)));
}

let run, files;
onmessage = async ({ data }) => {
  try {
    files ??= await projectFiles(data.files);
    run ??= await start();
    run(data.cells, data.folder, files);
    postMessage({ kind: "done" });
  } catch (error) {
    postMessage({ kind: run ? "crashed" : "unloaded", text: `${error.message}`.trim().split("\n").at(-1) });
  }
};
