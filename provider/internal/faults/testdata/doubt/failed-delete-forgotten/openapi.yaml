openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /exports:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}}
  /exports/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}
      responses: {'202': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}}
    delete: {responses: {'202': {description: ok, headers: {Location: {schema: {type: string}}}}}}
  /notes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}, text: {type: string}, colour: {type: string}}}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}}
    delete: {responses: {'204': {description: ok}}}
components:
  schemas:
    Export: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}}}
    Note: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}, colour: {type: string}}}
