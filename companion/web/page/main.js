// The page of a device that joins a host.

import { Http } from "./http.js";
import { Link } from "./link.js";
import { byId } from "./surface.js";

const http = new Http();
byId("news").onclick = () => http.suspectsCertificate() && location.reload();
new Link(http).start();
