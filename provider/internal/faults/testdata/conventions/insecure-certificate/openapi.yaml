openapi: 3.0.3
info: {title: Demo, version: "1"}
paths:
  /crate:
    get:
      responses: {"200": {description: OK, content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}}
