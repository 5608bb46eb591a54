openapi: 3.0.3
info: {title: Shelves, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /shelves:
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Shelf"}}}}}}}
    post:
      requestBody: &shelf {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"201": *shelf}
  /shelves/{shelf_id}:
    get: {responses: {"200": *shelf}}
    put: {requestBody: *shelf, responses: {"200": *shelf}}
    delete: {responses: {"204": {description: Gone}}}
  /shelves/{shelf_id}/bins:
    post:
      requestBody: &bin {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Bin"}}}}
      responses: {"201": *bin}
  /bins/{bin_id}:
    get: {responses: {"200": *bin}}
    patch: {requestBody: *bin, responses: {"200": *bin}}
  /labels:
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}}}
components:
  schemas:
    Shelf:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        top-lamp: {$ref: "#/components/schemas/Lamp"}
        spares: {type: array, items: {$ref: "#/components/schemas/Lamp"}}
    Bin:
      type: object
      properties:
        id: {type: string, readOnly: true}
        size: {type: integer, maximum: 9}
        tags: {type: array, items: {type: string}}
    Lamp:
      type: object
      properties:
        colour: {type: string}
        maxWatts: {type: integer, minimum: 5, default: 40}
        socket: {type: string, enum: [e14, "no"]}
        code: {type: string, pattern: "^[a-z]+$"}
        bulbs: {type: array, items: {type: object, required: [make], properties: {hours: {type: integer}, make: {type: string}, serial: {type: string, readOnly: true}}}}
        madeAt: {type: number, readOnly: true}
