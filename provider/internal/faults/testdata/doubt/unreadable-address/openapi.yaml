openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /buckets/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Bucket'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Bucket'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Bucket'}}}}}
    delete: {responses: {'204': {description: ok}}}
components:
  schemas:
    Bucket: {type: object, properties: {text: {type: string}}}
