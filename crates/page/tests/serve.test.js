process.env.DOOR = "serve";
await import("./page/index.js");
