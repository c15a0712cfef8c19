document.body.append("app");
