openapi: 3.1.0
info: {title: Lab, version: '1'}
paths:
  /wallets/{id}/credit:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    patch:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Credit'}}}}
      responses: {'204': {description: Credited}}
components:
  schemas:
    Credit: {type: object, required: [amount], properties: {amount: {type: integer}}}
