// Patterns and messages enter the page only through these and through `value`, and so only as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
    return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children Strings become text.
 */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/**
 * Leaves an unchanged text alone, so that screen readers do not repeat it.
 * @param {string} id
 * @param {string | number} text
 */
export function setText(id, text) {
    const target = byId(id, HTMLElement);
    if (target.textContent !== String(text)) target.textContent = String(text);
}
