// Keeps each row's total in step with what is typed. The server alone reads "all", "1½" or "2k".
import "./taps.js";

const DIGITS = { minimumFractionDigits: 2, maximumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" };

function showTotal(form) {
  const total = form.querySelector(".total");
  if (!total) return;
  const sum = Number(form.elements.amount.value) * Number(form.elements.price.value);
  total.textContent = sum ? sum.toLocaleString("en-GB", DIGITS) : "";
}

const showTotals = () => [...document.forms].forEach(showTotal);

showTotals();
document.addEventListener("input", ({ target }) => target.form && showTotal(target.form));
document.addEventListener("htmx:afterSettle", () => {
  showTotals();
  document.querySelector(".fault")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("focusin", ({ target }) => target.matches("input.number") && target.select());
