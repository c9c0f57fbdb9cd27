// Every page works without these scripts, and none of them knows a rule of any game.
import "./pad.js";
import "./outbox.js";
import "./live.js";
