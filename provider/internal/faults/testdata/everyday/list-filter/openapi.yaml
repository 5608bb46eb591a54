openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /disks:
    get:
      responses: {'200': {description: ok, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Disk'}}}}}}
components:
  schemas:
    Disk:
      type: object
      properties:
        name: {type: string}
        size: {type: integer}
        zones: {type: array, items: {type: string}}
        labels: {type: object, additionalProperties: {type: string}}
