"""In Chromium, what the site changes about Pyodide's start has the effect that it is there for."""

import pytest

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36"
# It notes each wasm-gc module that is started, by a function that only that module has.
WORKER = """
const started = [];
const note = ({ exports }) => started.push(...["Jsv_GetError_import", "trampoline_call"].filter(
    (name) => exports && name in exports));
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parts) {
        super(...parts);
        note(this);
    }
};
const { instantiate } = WebAssembly;
WebAssembly.instantiate = (...parts) => instantiate(...parts).then((made) => (note(made), made));
console.warn = (warning) => postMessage({ warning }); // all that Pyodide does when it cannot start
const { startPython } = await import("./site/page/python.js");
const python = await startPython("reader.xz", () => {});
const caught = python.runPython(`
import js
try:
    js.JSON.parse("{")
except Exception as error:
    caught = error.name
caught`);
postMessage({ caught, started });
"""
WASM_GC = ["Jsv_GetError_import", "trampoline_call"]
START = """() => new Promise((done) => {
    const worker = new Worker("starting.js", { type: "module" });
    worker.onmessage = worker.onerror = (event) => done(event.data ?? event.message ?? "it did not load");
})"""


def start_python(page, server):
    server.extras["starting.js"] = WORKER.encode()
    page.goto(server.address)
    return page.evaluate(START)


@pytest.mark.parametrize(("agent", "started"), [(IPAD, []), (ANDROID, WASM_GC)], ids=["iPad", "Android"])
def test_only_apples_engine_does_without_wasm_gc(server, chromium, agent, started):
    with chromium.new_page(user_agent=agent) as page:
        assert start_python(page, server) == {"caught": "SyntaxError", "started": started}


def test_the_webassembly_is_fetched_once_even_from_a_host_that_misnames_it(server, chromium, reader_site):
    asked = []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(path=reader_site / "lib/pyodide.asm.wasm", content_type="application/octet-stream")

    with chromium.new_page() as page:
        page.route("**/pyodide.asm.wasm", answer)
        assert start_python(page, server) == {"caught": "SyntaxError", "started": WASM_GC}
    assert len(asked) == 1
