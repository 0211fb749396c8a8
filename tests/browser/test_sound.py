"""Each sound can be heard, and none once sound is off."""

from tests.tables import new_guest, seat, url

NAMES = ["deal", "card", "turn", "yours", "force", "beans", "won", "match", "over"]

# Plays into a recording, in place of the speaker.
RECORD = """async ([name, on]) => {
  const entry = document.querySelector("[data-start]").href;
  const { allowSound, play } = await import(new URL("../js/sound.js", entry));
  const recording = new OfflineAudioContext(1, 2 * 44100, 44100);
  Object.defineProperty(recording, "state", { value: "running" });
  Object.assign(recording, { resume() {}, close() {} });
  let buzzed = false;
  navigator.vibrate = () => (buzzed = true);
  allowSound(false);
  window.AudioContext = function () { return recording; };
  allowSound(true);
  document.body.click();
  allowSound(on);
  play(name);
  const samples = (await recording.startRendering()).getChannelData(0);
  return { peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0), buzzed };
}"""


def test_every_sound_is_heard_without_clipping_until_sound_is_switched_off(visit, beto):
    guest = new_guest(sound=False)
    page = visit(url(seat(guest, beto)), guest)
    for name in NAMES:
        heard = page.evaluate(RECORD, [name, True])
        assert 0.03 < heard["peak"] < 1, name
        assert heard["buzzed"] == (name == "yours")
        assert page.evaluate(RECORD, [name, False]) == {"peak": 0, "buzzed": False}
