// A button that copies `data.text`.

const THANKS_MILLISECONDS = 2000;

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button");
  button.onclick = () => {
    // Not navigator.clipboard, which a page served to a room over plain HTTP does not have.
    const field = Object.assign(document.createElement("textarea"), { value: data.text, readOnly: true });
    field.style.cssText = "position: fixed; top: 0; opacity: 0";
    button.after(field);
    field.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "The browser refused to copy";
    field.remove();
    button.focus();
    setTimeout(() => (button.textContent = "Copy"), THANKS_MILLISECONDS);
  };
}
