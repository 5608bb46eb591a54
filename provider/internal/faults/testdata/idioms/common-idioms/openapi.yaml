openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /boxes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}
  /boxes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}
    delete: {responses: {'204': {description: gone}}}
  /bins:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}
  /bins/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}}}
    delete: {responses: {'204': {description: gone}}}
components:
  schemas:
    Thing:
      type: object
      properties:
        id: {type: string, readOnly: true}
        revision: {type: string, readOnly: true}
        name: {type: string}
        note: {type: string}
        size: {type: integer}
        expiry: {type: integer, nullable: true}
        password: {type: string, format: password, writeOnly: true}
        labels: {type: object, additionalProperties: {type: string}}
        tags: {type: array, items: {type: string}}
        doc: {type: object}
        net:
          type: object
          properties: {mtu: {type: integer}, mode: {type: string}, address: {type: string, readOnly: true}}
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        routes: {type: array, format: set, items: {$ref: '#/components/schemas/Rule'}}
        pools: {type: object, additionalProperties: {$ref: '#/components/schemas/Rule'}}
        records:
          type: array
          items:
            type: object
            required: [name, kind]
            properties: {name: {type: string}, kind: {type: string}, ttl: {type: integer}}
        source:
          oneOf: [{$ref: '#/components/schemas/Git'}, {$ref: '#/components/schemas/Image'}]
          discriminator: {propertyName: type, mapping: {git: '#/components/schemas/Git', image: '#/components/schemas/Image'}}
    Rule:
      type: object
      required: [port]
      properties: {port: {type: integer}, from: {type: string}, weight: {type: integer}, uid: {type: string, readOnly: true}}
    Git:
      type: object
      required: [type, url]
      properties: {type: {type: string}, url: {type: string}, options: {type: object, additionalProperties: {type: string}}}
    Image:
      type: object
      required: [type, ref]
      properties: {type: {type: string}, ref: {type: string}, options: {type: object, additionalProperties: {type: string}}}
