const form = document.querySelector("form");
const panel = form.querySelector("parqcheck-panel");
const submit = form.querySelector("button");

panel.addEventListener("parqcheck-report", ({ detail }) => {
  // A pasted or dropped schema can pass too, but it is not data to upload.
  submit.disabled = !detail.gate.passed || !!detail.source.declared;
});

panel.addEventListener("parqcheck-clear", () => {
  submit.disabled = true;
});

form.addEventListener("formdata", ({ formData }) => {
  for (const file of panel.files("source")) formData.append("files", file);
});
