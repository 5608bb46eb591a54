openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /site:
    get:
      responses: {"200": &site {description: ok, content: {application/json: {schema: {properties: {doorCode: {type: string}}}}}}}
    put:
      requestBody: *site
      responses: {"200": *site}
