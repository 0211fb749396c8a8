// The form that opens a tournament says how long it will take.

const form = document.getElementById("format");
const lengths = JSON.parse(document.getElementById("lengths").textContent);

function showLength() {
  const { rounds, hands, minutes } = form.elements;
  minutes.value = lengths[`${rounds.value} ${hands.value}`] ?? minutes.value;
}

form.addEventListener("change", showLength);
addEventListener("pageshow", showLength);
showLength();
