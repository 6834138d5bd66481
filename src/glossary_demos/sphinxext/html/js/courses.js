// A link within a course names it. The page then says so at its top, and offers its next step first.
const course = new URLSearchParams(location.search).get("course");
const steps = [...document.querySelectorAll(".course-step")];
const followed = steps.find((step) => step.dataset.course === course);
if (followed) {
  const place = followed.querySelector("p").cloneNode(true);
  document.querySelector(".whereabouts").replaceChildren(...place.childNodes);
  document.querySelector(".neighbours")?.remove();
  document.querySelector("#related-terms, #cite-this-entry")?.before(followed);
  steps.filter((step) => step !== followed).forEach((step) => step.remove());
}
