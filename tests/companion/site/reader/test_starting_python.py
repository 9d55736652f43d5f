"""In Chromium, what the site changes about Pyodide's start has the effect that it is there for."""

import pytest

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36"
WORKER = """
import { startPython } from "./site/page/python.js";
let callsFast = false;
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parts) {
        super(...parts);
        callsFast ||= "trampoline_call" in this.exports;
    }
};
console.warn = (warning) => postMessage({ warning }); // all that Pyodide does when it cannot start
const python = await startPython("reader.zip", () => {});
postMessage({ sum: python.runPython("sum(range(5))"), callsFast });
"""
START = """() => new Promise((done) => {
    const worker = new Worker("starting.js", { type: "module" });
    worker.onmessage = worker.onerror = (event) => done(event.data ?? event.message ?? "it did not load");
})"""


def start_python(page, server):
    server.extras["starting.js"] = WORKER.encode()
    page.goto(server.address)
    return page.evaluate(START)


@pytest.mark.parametrize(("agent", "calls_fast"), [(IPAD, False), (ANDROID, True)], ids=["iPad", "Android"])
def test_only_apples_engine_takes_the_slower_way_to_call_c(server, chromium, agent, calls_fast):
    with chromium.new_page(user_agent=agent) as page:
        assert start_python(page, server) == {"sum": 10, "callsFast": calls_fast}


def test_the_webassembly_is_fetched_once_even_from_a_host_that_misnames_it(server, chromium, reader_site):
    asked = []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(path=reader_site / "lib/pyodide.asm.wasm", content_type="application/octet-stream")

    with chromium.new_page() as page:
        page.route("**/pyodide.asm.wasm", answer)
        assert start_python(page, server) == {"sum": 10, "callsFast": True}
    assert len(asked) == 1
