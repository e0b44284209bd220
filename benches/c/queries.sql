-- The virtual machine: joins, grouping, sorting, windows and text functions.
create table sale(id integer primary key, shop integer, amount integer, note text);
with recursive n(i) as (select 1 union all select i + 1 from n where i < 300000)
insert into sale select i, i * 7919 % 503, i * 104729 % 1000, hex(i * 31) from n;
select count(*), sum(a.amount * b.amount) from sale a join sale b on b.id = a.amount * 250 + a.shop;
select shop, count(distinct amount), avg(amount) from sale group by shop order by 3 desc, 1 limit 3;
select max(running) from (select sum(amount) over (partition by shop order by id) as running from sale);
select count(*) from sale where note like '%3_3%' and instr(lower(note), '39') > 0;
select note from sale order by substr(note, 3), id limit 1 offset 150000;
