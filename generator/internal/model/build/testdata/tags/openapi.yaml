openapi: 3.0.3
info: {title: Depot, version: "1"}
tags:
  - {name: Boxes, description: "A box holds parts until they ship.\n\nMore."}
  - {name: crates, description: Endpoints that create and read crates.}
x-object: &object {description: ok, content: {application/json: {schema: {description: Box, properties: {id: {type: string, readOnly: true}, name: {type: string}}}}}}
paths:
  /boxes: {post: {tags: [Boxes, crates], requestBody: *object, responses: {"200": *object}}}
  /boxes/{id}:
    get: {parameters: [{name: id, in: path, required: true, schema: {type: string}}], responses: {"200": *object}}
  /keys:
    post:
      summary: Create an access key
      description: "Makes it at once. A key is a secret\n  that opens boxes. (-- lint: off. --)"
      requestBody: &key {description: ok, content: {application/json: {schema: {description: The request for making a key., properties: {id: {type: string, readOnly: true}, name: {type: string}}}}}}
      responses: {"200": *key}
  /keys/{id}:
    get: {parameters: [{name: id, in: path, required: true, schema: {type: string}}], responses: {"200": *key}}
  /reset: {post: {summary: Reset the depot's password, description: "One is generated. (-- lint: off. --)", responses: {"204": {description: done}}}}
