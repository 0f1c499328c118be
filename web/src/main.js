// The page's files use the library as soon as they run, so they wait for it.
import { element } from "./dom.js";
import { load } from "./library.js";

load(element("packed").textContent).then(() => import("./page.js"));
