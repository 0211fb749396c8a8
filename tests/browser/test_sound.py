"""Each sound can be heard, and none once sound is off."""

from playwright.sync_api import expect

from games.guests.models import Guest
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import new_guest, seat_recorded, url

from .playing import control, make, quick_tap, skip

NAMES = ["deal", "card", "turn", "yours", "force", "beans", "won", "match", "over"]

AFTER_A_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
# A real context would start in its own time.
COUNT_NOTES = """window.notes = 0;
window.sounding = { start: OscillatorNode.prototype.start, stop: OscillatorNode.prototype.stop };
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 44100); }
  get state() { return this.isResumed ? "running" : "suspended"; }
  resume() { this.isResumed = true; }
  close() {}
};"""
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
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const samples = (await recording.startRendering()).getChannelData(0);
  return { peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0), buzzed };
}"""


def test_every_sound_is_heard_without_clipping_until_sound_is_switched_off(visit, beto):
    assert beto.sound  # as for any newcomer
    guest = new_guest(sound=False)
    page = visit(url(seat_recorded(guest, beto, RECORDED[0], 3)), guest, script=COUNT_NOTES)
    for is_on, move in [(True, "pass"), (False, RECORDED[0]["moves"][4][1])]:
        control(page, "mute").click()
        expect(control(page, "mute")).to_have_attribute("aria-pressed", str(is_on).lower())
        eventually(lambda is_on=is_on: Guest.objects.get(pk=guest.pk).sound == is_on)
        skip(page, 200)  # past the sample
        page.evaluate(AFTER_A_FRAME)
        page.evaluate("notes = 0")
        make(page, move, quick_tap)
        page.evaluate(AFTER_A_FRAME)
        assert bool(page.evaluate("notes")) == is_on

    page.evaluate("Object.assign(OscillatorNode.prototype, sounding), null")
    for name in NAMES:
        heard = page.evaluate(RECORD, [name, True])
        assert 0.03 < heard["peak"] < 1, name
        assert heard["buzzed"] == (name == "yours")
        assert page.evaluate(RECORD, [name, False]) == {"peak": 0, "buzzed": False}
