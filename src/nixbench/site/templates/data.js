Object.assign(nixbenchData, {{ data|safe }});
