import {byId, setText} from './dom.js';

/**
 * Shows a message until it is closed or replaced.
 * @param {string} text
 * @param {{link?: string, restore?: () => void}} [extras] A link to copy by hand; what "Back to my edits" does.
 */
export function showNotice(text, {link, restore} = {}) {
    byId('notice', HTMLElement).hidden = false;
    setText('notice-text', text);
    byId('dismiss', HTMLElement).onclick = hideNotice;
    Object.assign(byId('restore', HTMLElement), {hidden: !restore, onclick: restore ?? null});
    const input = Object.assign(byId('link', HTMLInputElement), {hidden: !link, value: link ?? ''});
    if (!link) return;
    input.focus();
    input.select();
}

export function hideNotice() {
    byId('notice', HTMLElement).hidden = true;
    setText('notice-text', '');
}
