// The studio page. Each part sets itself up, and then listens to the link.

import { setUpAnimations } from "./animations.ts";
import { setUpCalibration } from "./calibrate.ts";
import { setUpCamera, useFile } from "./camera.ts";
import { openAvatar, setUpCharacterView } from "./character-view.ts";
import { openCharacter, setUpCharacters } from "./characters.ts";
import { setUpCue } from "./cue.ts";
import { dismissNoticeOnNextAction } from "./dom.ts";
import { setUpLegible } from "./legible.ts";
import { setUpLineSound } from "./line-sound.ts";
import { connect } from "./link.ts";
import { setUpMind } from "./mind.ts";
import { setUpOffline } from "./offline.ts";
import { setUpPerforming } from "./perform.ts";
import { setUpPicture } from "./picture.ts";
import { ignoreRepeatedPresses } from "./presses.ts";
import { setUpSession } from "./record.ts";
import { setUpRehearsal } from "./rehearse.ts";
import { setUpSignals } from "./signals.ts";
import { setUpStatus } from "./status.ts";
import { setUpTabs } from "./tabs.ts";
import { setUpTimeline } from "./timeline.ts";
import { setUpTuning } from "./tune.ts";
import { setUpWeights } from "./weights.ts";

ignoreRepeatedPresses();
dismissNoticeOnNextAction();
setUpOffline();
setUpTabs();
setUpStatus();
setUpCharacterView();
setUpCamera();
setUpPicture();
setUpSignals();
setUpTimeline();
setUpWeights();
setUpRehearsal();
setUpCharacters();
setUpTuning();
setUpCalibration();
setUpLegible();
setUpSession();
setUpCue();
setUpMind();
setUpAnimations();
setUpLineSound();
setUpPerforming();
connect();

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file?.type.startsWith("video/")) useFile(file);
  else if (file && /\.toml$/i.test(file.name)) openCharacter(file);
  else if (file) openAvatar(file);
});
