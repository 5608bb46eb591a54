openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /images:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Image'}}}}
      responses: {'202': {description: ok, content: {application/json: {schema: {type: object, properties: {jobId: {type: string}, id: {type: string}}}}}}}
  /images/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Image'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Image'}}}}
      responses: {'202': {description: ok, content: {application/json: {schema: {type: object, properties: {jobId: {type: string}, id: {type: string}}}}}}}
    delete: {responses: {'202': {description: ok, content: {application/json: {schema: {type: object, properties: {jobId: {type: string}, id: {type: string}}}}}}}}
  /jobs/{job}:
    parameters: [{name: job, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {type: object, properties: {phase: {type: string}, objectId: {type: string}, error: {type: string}}}}}}}}
components:
  schemas:
    Image: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}, text: {type: string}}}
