swagger: "2.0"
info: {title: Demo, version: "1"}
paths:
  /v1/shelves:
    post:
      parameters: [{name: body, in: body, required: true, schema: {$ref: "#/definitions/Shelf"}}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Operation"}}}
  /v1/{name}:
    parameters: [{name: name, in: path, required: true, type: string, pattern: "shelves/[^/]+"}]
    get: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Shelf"}}}}
    delete: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Operation"}}}}
  /v1/{parent}/books:
    parameters: [{name: parent, in: path, required: true, type: string, pattern: "shelves/[^/]+"}]
    get:
      parameters: [{name: pageToken, in: query, type: string}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Books"}}}
    post:
      parameters: [{name: bookId, in: query, type: string}, {name: body, in: body, required: true, schema: {$ref: "#/definitions/Book"}}]
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}
  /v1/{name_1}:
    parameters: [{name: name_1, in: path, required: true, type: string, pattern: "shelves/[^/]+/books/[^/]+"}]
    get: {responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}}
    delete: {responses: {"200": {description: OK, schema: {type: object}}}}
  /v1/{book.name}:
    patch:
      parameters:
        - {name: book.name, in: path, required: true, type: string, pattern: "shelves/[^/]+/books/[^/]+"}
        - {name: updateMask, in: query, type: string}
        - {name: body, in: body, required: true, schema: {$ref: "#/definitions/Book"}}
      responses: {"200": {description: OK, schema: {$ref: "#/definitions/Book"}}}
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
