// A server of static files, which only this computer can reach.
'use strict';

const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');

/** @type {Record<string, string>} */
const types = {
    '.css': 'text/css; charset=utf-8',
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript; charset=utf-8',
    '.json': 'application/json',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
    '.txt': 'text/plain; charset=utf-8',
    '.wasm': 'application/wasm',
};

/**
 * @param {Record<string, string>} folders
 * @param {http.IncomingMessage} request
 * @param {http.ServerResponse} response
 */
async function answer(folders, request, response) {
    const address = new URL(request.url ?? '/', 'http://127.0.0.1');
    const wanted = decodeURIComponent(address.pathname);
    const prefix = Object.keys(folders).find((start) => wanted.startsWith(start));
    if (prefix === undefined || wanted.split(/[/\\]/).includes('..')) throw new Error('outside the site');
    const file = path.join(folders[prefix], wanted.slice(prefix.length), wanted.endsWith('/') ? 'index.html' : '');
    if ((await fs.promises.stat(file)).isDirectory()) {
        response.writeHead(302, {location: `./${path.posix.basename(address.pathname)}/${address.search}`}).end();
        return;
    }
    const bytes = await fs.promises.readFile(file);
    const type = types[path.extname(file)] ?? 'application/octet-stream';
    response.writeHead(200, {'content-type': type, 'cache-control': 'no-cache'}).end(bytes);
}

/**
 * @param {Record<string, string>} folders By the paths that lead to them, such as `/`. The first match wins.
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{server: http.Server, address: string}>}
 */
function serve(folders, port) {
    const server = http.createServer((request, response) =>
        answer(folders, request, response).catch(() => response.writeHead(404).end('Not found\n')));
    return new Promise((resolve, reject) => {
        server.on('error', reject).listen(port, '127.0.0.1', () => {
            const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
            resolve({server, address: `http://127.0.0.1:${bound.port}/`});
        });
    });
}

/** @param {string[]} args A folder and a port, both optional. */
async function main([folder = path.join(__dirname, '../../build/web/site'), port, ...rest]) {
    if (rest.length > 0 || !/^\d*$/.test(port ?? '')) throw new Error('usage: serve [FOLDER [PORT]]');
    if (!fs.existsSync(path.join(folder, 'index.html'))) throw new Error(`${folder} has no index.html`);
    // A browser keeps saves apart by port, so the usual one comes first.
    const {address} = await serve({'/': folder}, Number(port ?? 8000)).catch((error) => {
        if (port !== undefined || error.code !== 'EADDRINUSE') throw error;
        return serve({'/': folder}, 0);
    });
    console.log(`Serving at ${address} (Ctrl+C stops)`);
}

if (require.main === module) {
    main(process.argv.slice(2)).catch((error) => {
        console.error(`serve: ${error.message}`);
        process.exitCode = 1;
    });
}

module.exports = {serve};
