openapi: 3.0.3
info: {title: Lab, version: '1'}
paths:
  /disks:
    post:
      requestBody: {content: &json {application/json: {schema: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}}}}
      responses: &one {'200': {description: ok, content: *json}}
  /disks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: *one}
    delete: {responses: {'204': {description: gone}}}
