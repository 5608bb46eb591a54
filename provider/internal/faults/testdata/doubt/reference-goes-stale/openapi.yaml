openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /nets:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Net'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Net'}}}}}
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Net'}}, total: {type: integer}}}}}}}
  /nets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Net'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Net'}}}}}
    delete: {responses: {'204': {description: ok}}}
  /nics:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Nic'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Nic'}}}}}
  /nics/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Nic'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Nic'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Nic'}}}}}
    delete: {responses: {'204': {description: ok}}}
components:
  schemas:
    Net: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, cidr: {type: string}}}
    Nic: {type: object, required: [netId], properties: {id: {type: string, readOnly: true}, netId: {type: string}, text: {type: string}}}
