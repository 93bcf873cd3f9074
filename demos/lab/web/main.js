import {setText} from './dom.js';
import {Lab} from './lab.js';

// The program reads no keys. If they reached its listener on the window, they would not scroll the page.
document.addEventListener('keydown', (event) => event.stopPropagation());

try {
    const response = await fetch('cookbook.json');
    if (!response.ok) throw new Error(`the server answered ${response.status} for cookbook.json`);
    const lab = new Lab(await response.json());

    // The editor already works while the loader fetches the program.
    window.Module = Object.assign(window.Module ?? {}, {playground: lab.view});
    await new Promise((onload, reject) => {
        const onerror = () => reject(new Error('start.js did not load'));
        document.body.append(Object.assign(document.createElement('script'), {src: 'start.js', onload, onerror}));
    });
} catch (error) {
    setText('status', `The lab could not start: ${/** @type {Error} */ (error).message}`);
}
