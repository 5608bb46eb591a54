openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /hal/books: {get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/HalPage"}}}}}}}
  /jsonapi/articles: {get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/JsonApiPage"}}}}}}}
  /odata/Orders: {get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ODataPage"}}}}}}}
  /cursor/coupons:
    get:
      parameters: [{name: starting_after, in: query, schema: {type: string}}]
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CursorPage"}}}}}
components:
  schemas:
    Item: {type: object, properties: {id: {type: string}}}
    Items: {type: array, items: {$ref: "#/components/schemas/Item"}}
    Link: {type: object, properties: {href: {type: string}}}
    HalPage:
      type: object
      properties:
        _embedded: {type: object, properties: {books: {$ref: "#/components/schemas/Items"}}}
        _links: {type: object, properties: {next: {$ref: "#/components/schemas/Link"}}}
    JsonApiPage:
      type: object
      properties:
        data: {$ref: "#/components/schemas/Items"}
        links: {type: object, properties: {next: {oneOf: [{type: string}, {$ref: "#/components/schemas/Link"}, {type: "null"}]}}}
    ODataPage:
      type: object
      properties:
        d: {type: object, properties: {results: {$ref: "#/components/schemas/Items"}, __next: {type: string}}}
    CursorPage:
      type: object
      properties:
        data: {$ref: "#/components/schemas/Items"}
        has_more: {type: boolean}
