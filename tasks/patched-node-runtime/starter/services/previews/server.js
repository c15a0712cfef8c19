const http = require("node:http");
const ms = require("ms");

http.createServer((request, response) => response.end(`previews: up ${ms(process.uptime() * 1000)}\n`)).listen(process.env.PORT);
