// The page of my name and record.

import "./preferences.js";
import { saveAsChosen } from "./saving.js";
import "./waking.js";

saveAsChosen(document.querySelector("form.introduce"));
