CREATE TABLE orders (id INT PRIMARY KEY, ordered_on DATE, status VARCHAR(10), amount DECIMAL(10, 2));
INSERT INTO orders
SELECT seq, DATE '2026-01-01' + INTERVAL seq DIV 1000 DAY, 'shipped', (seq * 7919 % 20000 + 500) / 100
FROM seq_1_to_50000;
ANALYZE TABLE orders;
