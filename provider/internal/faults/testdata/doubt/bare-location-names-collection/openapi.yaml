openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /passes:
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Passes'}}}}}}
    post:
      requestBody: {content: {application/json: {schema: {type: object, required: [passLabel], properties: {passLabel: {type: string}}}}}}
      responses: {'201': {description: made, headers: {location: {schema: {type: string}}}, content: {application/json: {schema: {$ref: '#/components/schemas/Pass'}}}}}
  /passes/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      summary: Get passes by name
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Passes'}}}}}
  /passes/{pass}:
    parameters: [{name: pass, in: path, required: true, schema: {type: string}}]
    delete: {responses: {'200': {description: gone}}}
components:
  schemas:
    Passes: {type: object, required: [passes], properties: {passes: {type: array, items: {$ref: '#/components/schemas/Pass'}}}}
    Pass: {type: object, properties: {passLabel: {type: string}, secret: {type: string}}}
