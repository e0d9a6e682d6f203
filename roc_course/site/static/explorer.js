// Each explorer carries a frame for every position of its slider: see frames.py.
for (const explorer of document.querySelectorAll(".explorer")) {
  const frames = JSON.parse(explorer.querySelector("[data-frames]").dataset.frames);
  const slider = explorer.querySelector("input");
  const context = explorer.querySelector("canvas").getContext("2d");
  // Laid over each other on the page, the two pictures would show seams when scaled down.
  const changes = new Image();
  changes.addEventListener("load", () => {
    context.drawImage(explorer.querySelector("img"), 0, 0);
    context.drawImage(changes, 0, 0);
  });
  const show = () => {
    const { value, text, picture } = frames[slider.value];
    changes.src = picture;
    explorer.querySelector("label span").textContent = value;
    explorer.querySelector("p").textContent = text;
    slider.setAttribute("aria-valuetext", value);
  };
  slider.addEventListener("input", show);
  // The Back button can restore a slider's position without an input event.
  window.addEventListener("pageshow", show);
}
