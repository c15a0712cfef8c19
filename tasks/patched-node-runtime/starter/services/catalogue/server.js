const http = require("node:http");
const ms = require("ms");

http.createServer((request, response) => response.end(`catalogue: up ${ms(process.uptime() * 1000)}\n`)).listen(process.env.PORT);
