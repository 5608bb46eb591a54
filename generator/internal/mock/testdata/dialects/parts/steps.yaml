Step: {type: integer, multipleOf: 5}
