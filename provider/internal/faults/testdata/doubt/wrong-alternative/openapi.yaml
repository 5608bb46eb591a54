openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /feeds:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}}
  /feeds/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}}
    delete: {responses: {'204': {description: ok}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}}}
components:
  schemas:
    Feed:
      type: object
      required: [name]
      properties: {id: {type: string, readOnly: true}, name: {type: string}, target: {$ref: '#/components/schemas/Target'}, source: {$ref: '#/components/schemas/Source'}}
    Target:
      oneOf: [{$ref: '#/components/schemas/Http'}, {$ref: '#/components/schemas/Mail'}]
      discriminator: {propertyName: kind, mapping: {http: '#/components/schemas/Http', mail: '#/components/schemas/Mail'}}
    Http: {type: object, required: [kind, url], properties: {kind: {type: string}, url: {type: string}, retries: {type: integer}, password: {type: string}}}
    Mail: {type: object, required: [kind, to], properties: {kind: {type: string}, to: {type: string}, retries: {type: integer}, password: {type: string}}}
    Source:
      oneOf: [{title: git, type: object, required: [url], properties: {url: {type: string}, branch: {type: string}}}, {title: archive, type: object, required: [url, sha], properties: {url: {type: string}, sha: {type: string}}}]
