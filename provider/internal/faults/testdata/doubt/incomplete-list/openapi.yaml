openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /records:
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Record'}}, total: {type: integer}}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Record'}}}}}}}
      responses: {'204': {description: ok}}
  /teams:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}}}
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Team'}}, total: {type: integer}}}}}}}
  /teams/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}}}
    delete: {responses: {'204': {description: ok}}}
  /guardeds:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Guarded'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Guarded'}}}}}
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Guarded'}}, total: {type: integer}}}}}}}
  /guardeds/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Guarded'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Guarded'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Guarded'}}}}}
    delete: {responses: {'204': {description: ok}}}
  /users:
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/User'}}, total: {type: integer}}}}}}}
components:
  schemas:
    Record: {type: object, required: [name], properties: {name: {type: string}, text: {type: string}}}
    Team: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}}}
    Guarded: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}
    User: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}}}
