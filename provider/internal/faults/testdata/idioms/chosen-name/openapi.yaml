openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /disks:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Disk'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Disk'}}}}}
  /disks/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Disk'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {type: object, properties: {note: {type: string}}}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Disk'}}}}}
    delete: {responses: {'204': {description: gone}}}
components:
  schemas:
    Disk:
      type: object
      required: [name]
      properties:
        name: {type: string}
        note: {type: string}
        zone: {type: string}
        layout: {type: object}
        labels: {type: object, additionalProperties: {type: string}}
        mounts: {type: array, items: {type: object, required: [path], properties: {path: {type: string}, mode: {type: string}}}}
