openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /volumes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Volume'}}}}
      responses: {'200': {description: made, content: {application/json: {schema: {$ref: '#/components/schemas/Volume'}}}}}
  /volumes/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Volume'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Volume'}}}}
      responses: {'200': {description: ok}}
    delete: {responses: {'204': {description: gone}}}
components:
  schemas:
    Volume: {type: object, required: [name], properties: {name: {type: string}, note: {type: string}, passphrase: {$ref: '#/components/schemas/Sealed'}}}
    Sealed:
      type: object
      properties: {form: {type: string, enum: [plain, sealed], description: Send plain to set a new value. Any other form keeps the old one.}, text: {type: string}}
