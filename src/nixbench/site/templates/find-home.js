// The site may lie under a sub-path, which ends where one of the site's own folders begins.
document.getElementById("home").pathname = location.pathname.replace(/\/(?:(?:boards|agents|badges|tasks|trials|arena|data)\/.*|[^/]*)$/, "/");
