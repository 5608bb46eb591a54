swagger: "2.0"
info: {title: Demo, version: "1"}
paths:
  /v1/shelves:
    post:
      parameters: [{name: body, in: body, required: true, schema: {$ref: "#/definitions/Shelf"}}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Operation"}}}
  /v1/{name=shelves/*}:
    parameters: [{name: name, in: path, required: true, type: string}]
    get: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Shelf"}}}}
    delete: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Operation"}}}}
  /v1/{parent=shelves/*}/books:
    parameters: [{name: parent, in: path, required: true, type: string}]
    get:
      parameters: [{name: pageToken, in: query, type: string}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Books"}}}
    post:
      parameters: [{name: bookId, in: query, type: string}, {name: body, in: body, required: true, schema: {$ref: "#/definitions/Book"}}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}
  /v1/{name=shelves/*/books/*}:
    parameters: [{name: name, in: path, required: true, type: string}]
    get: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}}
    delete: {responses: {"200": {description: OK, schema: {type: object}}}}
  /v1/{book.name=shelves/*/books/*}:
    patch:
      parameters:
        - {name: book.name, in: path, required: true, type: string}
        - {name: updateMask, in: query, type: string}
        - {name: body, in: body, required: true, schema: {$ref: "#/definitions/Book"}}
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}
  /v1/{name=operations/**}:
    get:
      parameters: [{name: name, in: path, required: true, type: string}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Operation"}}}
definitions:
  Shelf: {type: object, properties: {name: {type: string}, theme: {type: string}}}
  Book: {type: object, properties: {name: {type: string}, title: {type: string}, etag: {type: string}}}
  Books:
    type: object
    properties:
      books: {type: array, items: {$ref: "#/definitions/Book"}}
      nextPageToken: {type: string}
      unreachable: {type: array, items: {type: string}}
  Operation:
    type: object
    properties:
      name: {type: string}
      done: {type: boolean}
      error: {type: object, properties: {code: {type: integer}, message: {type: string}}}
      response: {type: object, properties: {"@type": {type: string}}, additionalProperties: {}}
