"""Forms as data: fields, choices and errors. Stock widgets or the front end draw them."""
