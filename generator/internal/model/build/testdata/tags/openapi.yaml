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
