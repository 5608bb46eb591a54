openapi: 3.1.0
info: {title: Lab, version: '1'}
paths:
  /wallets:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Wallet'}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Wallet'}}}}}
  /wallets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Wallet'}}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}
      responses: {'200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Wallet'}}}}}
    delete: {responses: {'204': {description: gone}}}
  /wallets/{id}/credit:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    patch:
      requestBody: {content: {application/json: {schema: {type: object, required: [amount], properties: {amount: {type: integer}}}}}}
      responses: {'204': {description: credited}}
  /wallets/{id}/holders:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    patch:
      requestBody: {content: {application/json: {schema: {type: object, required: [holder], properties: {holder: {type: string}}}}}}
      responses: {'204': {description: added}}
components:
  schemas:
    Wallet:
      type: object
      required: [name]
      properties: {id: {type: string, readOnly: true}, name: {type: string}, grant: {type: integer}, holders: {type: array, items: {type: string}}}
