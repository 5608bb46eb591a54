openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /projects/{project}:
    parameters: [{name: project, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}}
components:
  schemas:
    Project:
      type: object
      properties: {title: {type: string}, hooks: {type: array, items: {$ref: '#/components/schemas/Hook'}}, rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}}
    Hook: {type: object, required: [name], properties: {name: {type: string}, url: {type: string}, secret: {type: string}}}
    Rule: {type: object, required: [port], properties: {port: {type: integer}, text: {type: string}, action: {type: string}}}
